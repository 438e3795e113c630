package org.tornadolinalg.internal.ops.spectral;

import java.util.List;
import java.util.Optional;
import org.tornadolinalg.DType;
import org.tornadolinalg.HostArray;
import org.tornadolinalg.internal.kernel.lang.Kernel;
import org.tornadolinalg.internal.kernel.lang.Mat;
import org.tornadolinalg.internal.kernel.lang.Structure;
import org.tornadolinalg.internal.kernel.lang.Val;
import org.tornadolinalg.internal.ops.copy.Copies;
import org.tornadolinalg.internal.ops.copy.Fills;
import org.tornadolinalg.internal.ops.factor.Scaling;
import org.tornadolinalg.internal.ops.order.Indexing;
import org.tornadolinalg.internal.ops.order.MergeSort;
import org.tornadolinalg.internal.ops.product.Krons;
import org.tornadolinalg.internal.ops.reduce.Magnitude;
import org.tornadolinalg.internal.ops.support.FlagWord;
import org.tornadolinalg.internal.ops.support.Scalars;
import org.tornadolinalg.internal.runtime.Flags;
import org.tornadolinalg.internal.runtime.Launch;
import org.tornadolinalg.internal.runtime.Operand;
import org.tornadolinalg.internal.runtime.Product;
import org.tornadolinalg.internal.runtime.Strided;

/** Spectra that follow from structure: a diagonal's entries, or the products of factors' values. */
final class StructuredSpectra {
  private static final Kernel MODULUS =
      Kernel.perElement(
          "modulus",
          1,
          k -> {
            Mat out = k.operand();
            Mat x = k.operand();
            out.store(
                k.index(0),
                x.loadWidened(k.index(0), k.integer(0), x.dtype().floatingType()).abs());
          });

  /** Mirrored entries may differ by the rounding of whatever computed them. */
  private static final Kernel FIND_ASYMMETRY =
      Kernel.perElement(
          "find_asymmetry",
          2,
          k -> {
            Mat a = k.operand();
            Val largest = k.operand().load(0);
            Val difference =
                a.load(k.index(0), k.index(1)).minus(a.load(k.index(1), k.index(0)).conj());
            FlagWord.take(k)
                .raiseIf(
                    difference.magnitude().atMost(largest.times(8 * a.dtype().epsilon())).not());
          });

  private StructuredSpectra() {}

  static boolean hasSingularValues(Operand a) {
    return a.structure() == Structure.DIAGONAL || a instanceof Product;
  }

  /** A product of tall and wide factors has further singular values, which are zero. */
  static Strided singularValues(Operand a) {
    Strided values =
        Fills.zeros(
            a.engine().vector(a.dtype().floatingType().realType(), Math.min(a.rows(), a.cols())));
    if (a instanceof Product product) {
      Strided products = Krons.kron(widened(product).stream().map(Svds::values).toList());
      Copies.write(products, values.rowRange(0, products.rows()));
    } else {
      Scaling.of("svd", a);
      Launch.of(MODULUS, values, a.diagonal()).over(values.rows());
    }
    return Indexing.reverse(MergeSort.sort(values));
  }

  /** The upper half of a product is made of its factors' upper halves only if each is Hermitian. */
  static boolean hasEigenvalues(Operand a) {
    return a.structure() == Structure.DIAGONAL
        || (a instanceof Product product
            && widened(product).stream().allMatch(StructuredSpectra::isHermitian));
  }

  static Strided eigenvalues(Operand a) {
    if (a instanceof Product product) {
      return MergeSort.sort(Krons.kron(widened(product).stream().map(Eighs::values).toList()));
    }
    Strided values = a.engine().vector(a.dtype().floatingType().realType(), a.rows());
    Copies.write(a.diagonal(), values);
    Scaling.of("eigvalsh", values);
    return MergeSort.sort(values);
  }

  /**
   * Returns an absolute cut-off for each factor such that exactly the products above the whole's
   * cut-off are kept, if there are such. It downloads the factors' singular values.
   */
  static Optional<double[]> cutoffsOfFactors(Product product, Cutoff cutoff) {
    List<HostArray> spectra =
        widened(product).stream().map(factor -> Scalars.read(Svds.values(factor))).toList();
    // In logarithms, since a product of the factors' scales may overflow.
    double logLargest = spectra.stream().mapToDouble(values -> Math.log(values.getDouble(0))).sum();
    double relative =
        Math.max(
            cutoff.rtol(), cutoff.atol() == 0 ? 0 : Math.exp(Math.log(cutoff.atol()) - logLargest));
    double[] cutoffs = new double[spectra.size()];
    double smallestKept = 1;
    for (int f = 0; f < cutoffs.length; f++) {
      HostArray values = spectra.get(f);
      double largest = values.getDouble(0);
      cutoffs[f] = Math.min(relative, 2) * largest;
      long last = values.size() - 1;
      while (last > 0 && values.getDouble(last) <= cutoffs[f]) {
        last--;
      }
      smallestKept *= values.getDouble(last) / largest;
    }
    boolean keepsNothing = relative >= 1 || logLargest == Double.NEGATIVE_INFINITY;
    return keepsNothing || smallestKept > relative ? Optional.of(cutoffs) : Optional.empty();
  }

  /** Returns the factors in the floating type of the whole, so that none has a coarser epsilon. */
  static List<Operand> widened(Product product) {
    DType dtype = product.dtype().floatingType();
    return product.factors().stream()
        .map(factor -> factor.dtype() == dtype ? factor : Copies.convert(factor, dtype))
        .toList();
  }

  private static boolean isHermitian(Operand a) {
    if (a.structure().isHermitian()
        || (a.structure() == Structure.DIAGONAL && !a.dtype().isComplex())) {
      return true;
    }
    if (a.rows() != a.cols()) {
      return false;
    }
    Scaling.of("eigvalsh", a);
    Flags.Flag asymmetric = a.engine().flags().next();
    Launch.of(FIND_ASYMMETRY, a, Magnitude.largest(a), asymmetric.word())
        .integers(asymmetric.ticket())
        .over(a.rows(), a.cols());
    return !asymmetric.isRaised();
  }
}
