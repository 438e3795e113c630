/** Benchmarks of the devices against EJML, ojAlgo and OpenBLAS. {@code Rows} lists them. */
@NullMarked
package org.tornadolinalg.jmh;

import org.jspecify.annotations.NullMarked;
