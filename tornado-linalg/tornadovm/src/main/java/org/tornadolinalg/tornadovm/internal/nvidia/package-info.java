/** cuBLAS and cuSOLVER as routines, called through the foreign function API. */
@NullMarked
package org.tornadolinalg.tornadovm.internal.nvidia;

import org.jspecify.annotations.NullMarked;
