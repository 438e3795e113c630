/** What a device must provide: memory, transfers, launches and optional native primitives. */
@NullMarked
package org.tornadolinalg.internal.spi;

import org.jspecify.annotations.NullMarked;
