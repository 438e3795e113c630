package org.tornadolinalg.examples;

import static org.tornadolinalg.DType.F64;
import static org.tornadolinalg.Linalg.addKronInto;
import static org.tornadolinalg.Linalg.eigvalsh;
import static org.tornadolinalg.Linalg.lanczos;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.tornadolinalg.Dense;
import org.tornadolinalg.Device;
import org.tornadolinalg.Diagonal;
import org.tornadolinalg.Extreme;
import org.tornadolinalg.Kronecker;
import org.tornadolinalg.LinearOperator;
import org.tornadolinalg.Scope;

/**
 * The ground energy of a ring of spins ½ with {@code H = Σ S(i)·S(i+1)}, built from Kronecker
 * terms. Argument: the number of sites, 12 by default.
 */
public final class HeisenbergRing {
  private HeisenbergRing() {}

  public static void main(String[] args) {
    int sites = args.length > 0 ? Integer.parseInt(args[0]) : 12;
    try (Device device = Device.open()) {
      double energy = sites <= 8 ? denseEnergy(device, sites) : lanczosEnergy(device, sites);
      System.out.printf(Locale.ROOT, "ground energy of %d sites: %.10f%n", sites, energy);
    }
  }

  /** Returns the terms of H. Each has 2^sites rows, and none is stored. */
  public static List<Kronecker> terms(Device device, int sites) {
    if (sites < 2 || sites > 30) {
      throw new IllegalArgumentException("a ring needs 2 to 30 sites, not " + sites);
    }
    double root = Math.sqrt(0.5);
    Dense z = device.matrix(new double[][] {{0.5, 0}, {0, -0.5}});
    Dense raise = device.matrix(new double[][] {{0, root}, {0, 0}});
    Diagonal between = device.identity(F64, 1 << (sites - 2));

    // S·S is the sum of s ⊗ sᵀ over Sz, S+/√2 and S−/√2.
    Dense bond = device.zeroMatrix(F64, 4, 4);
    List<Kronecker> terms = new ArrayList<>();
    for (var s : List.of(z, raise, raise.transpose())) {
      addKronInto(1, List.of(s, s.transpose()), bond);
      terms.add(Kronecker.of(s, between, s.transpose())); // The last site with the first.
    }
    for (int site = 0; site < sites - 1; site++) {
      Diagonal before = device.identity(F64, 1 << site);
      Diagonal after = device.identity(F64, 1 << (sites - site - 2));
      terms.add(Kronecker.of(before, bond, after));
    }
    return terms;
  }

  /** Stores H and finds all its eigenvalues, which suits small rings only. */
  public static double denseEnergy(Device device, int sites) {
    try (Scope _ = device.scope()) {
      List<Kronecker> terms = terms(device, sites);
      Dense hamiltonian = device.zeroMatrix(F64, 1 << sites, 1 << sites);
      for (Kronecker term : terms) {
        addKronInto(1, term.factors(), hamiltonian);
      }
      return eigvalsh(hamiltonian).toDoubleArray()[0];
    }
  }

  /** Only applies H to vectors, so memory grows as 2^sites and not 4^sites. */
  public static double lanczosEnergy(Device device, int sites) {
    try (Scope _ = device.scope()) {
      LinearOperator hamiltonian = LinearOperator.sum(terms(device, sites));
      return lanczos(hamiltonian, 1, Extreme.SMALLEST).eigenvalues().toDoubleArray()[0];
    }
  }
}
