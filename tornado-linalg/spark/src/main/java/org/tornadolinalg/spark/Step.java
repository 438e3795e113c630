package org.tornadolinalg.spark;

import static org.tornadolinalg.Linalg.matmul;
import static org.tornadolinalg.Linalg.minusInto;
import static org.tornadolinalg.Linalg.solve;

import java.io.Serializable;
import org.tornadolinalg.DeviceMatrix;

/** Something that is done to each row alone, and so can wait until a block is on a device. */
sealed interface Step extends Serializable {
  /** Returns a new matrix, or the block, overwritten. */
  DeviceMatrix apply(DeviceMatrix block);

  /** Returns the columns of the result. */
  int cols();

  record Times(LocalMatrix right, int cols) implements Step {
    @Override
    public DeviceMatrix apply(DeviceMatrix block) {
      return matmul(block, right.upload(block.device()));
    }
  }

  /** Multiplies by an upper triangle's inverse, by substitution, which leaves a small residual. */
  record Over(Table upper) implements Step {
    @Override
    public DeviceMatrix apply(DeviceMatrix block) {
      return solve(upper.upload(block.device()).upper().transpose(), block.transpose()).transpose();
    }

    @Override
    public int cols() {
      return upper.cols();
    }
  }

  record Minus(Table row) implements Step {
    @Override
    public DeviceMatrix apply(DeviceMatrix block) {
      return minusInto(block, row.upload(block.device()), block);
    }

    @Override
    public int cols() {
      return row.cols();
    }
  }
}
