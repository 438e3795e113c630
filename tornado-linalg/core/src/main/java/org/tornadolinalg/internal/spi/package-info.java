/** What a device must provide: memory, transfers, launches and any routines of its own. */
@NullMarked
package org.tornadolinalg.internal.spi;

import org.jspecify.annotations.NullMarked;
