package org.tornadolinalg.internal.spi;

import org.tornadolinalg.DType;

/**
 * Whether a vendor's library does a routine's work in one type.
 *
 * @param detail the library, or else why the portable kernels run, with any remedy after "; "
 */
public record RoutineVerdict(Routine routine, DType dtype, boolean used, String detail) {}
