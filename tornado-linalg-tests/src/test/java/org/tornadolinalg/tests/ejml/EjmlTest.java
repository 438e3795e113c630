package org.tornadolinalg.tests.ejml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.ejml.data.CMatrixRMaj;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.FMatrixRMaj;
import org.ejml.data.ZMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.tornadolinalg.Complex;
import org.tornadolinalg.DType;
import org.tornadolinalg.Dense;
import org.tornadolinalg.InexactConversionException;
import org.tornadolinalg.ejml.Ejml;
import org.tornadolinalg.tests.support.OnDevice;

class EjmlTest extends OnDevice {
  @Test
  void realMatricesKeepTheirLayoutAndType() {
    DMatrixRMaj doubles = new DMatrixRMaj(new double[][] {{1, 2, 3}, {4, 5, 0.1}});
    FMatrixRMaj floats = new FMatrixRMaj(new float[][] {{1, 2, 3}, {4, 5, 0.1f}});

    Dense wide = Ejml.toDevice(DEVICE, doubles);
    Dense narrow = Ejml.toDevice(DEVICE, floats);

    assertThat(List.of(wide.dtype(), narrow.dtype())).containsExactly(DType.F64, DType.F32);
    assertThat(wide.toDoubleArray()).isDeepEqualTo(doubles.get2DData());
    assertThat(Ejml.toDMatrix(wide).get2DData()).isDeepEqualTo(doubles.get2DData());
    assertThat(Ejml.toFMatrix(narrow).get2DData()).isDeepEqualTo(floats.get2DData());
    assertThat(Ejml.toFMatrix(wide).get2DData()).isDeepEqualTo(floats.get2DData());
  }

  @Test
  void complexMatricesKeepTheirLayoutAndType() {
    ZMatrixRMaj doubles = new ZMatrixRMaj(1, 2, true, 1, 2, 3, -0.1);
    CMatrixRMaj floats = new CMatrixRMaj(1, 2, true, 1, 2, 3, -0.1f);

    Dense wide = Ejml.toDevice(DEVICE, doubles);
    Dense narrow = Ejml.toDevice(DEVICE, floats);

    assertThat(List.of(wide.dtype(), narrow.dtype())).containsExactly(DType.C128, DType.C64);
    assertThat(wide.toComplexArray()[0]).containsExactly(Complex.of(1, 2), Complex.of(3, -0.1));
    assertThat(Ejml.toCMatrix(narrow).data).isEqualTo(floats.data);
    ZMatrixRMaj adjoint = Ejml.toZMatrix(wide.adjoint());
    assertThat(adjoint.numRows).isEqualTo(2);
    assertThat(adjoint.data).containsExactly(1, -2, 3, 0.1);
    assertThatThrownBy(() -> Ejml.toDMatrix(wide)).isInstanceOf(InexactConversionException.class);
  }

  @Test
  void aShrunkenMatrixLeavesItsSpareDataBehind() {
    DMatrixRMaj matrix = new DMatrixRMaj(new double[][] {{1, 2}, {3, 4}});
    matrix.reshape(1, 2, true);
    assertThat(Ejml.toDevice(DEVICE, matrix).toFlatDoubleArray()).containsExactly(1, 2);
    assertThat(Ejml.toDevice(DEVICE, new DMatrixRMaj(0, 3)).shape()).containsExactly(0, 3);
  }

  @Test
  void aVectorIsAColumn() {
    assertThat(Ejml.toDMatrix(DEVICE.vector(new int[] {1, 2})).get2DData())
        .isDeepEqualTo(new double[][] {{1}, {2}});
  }
}
