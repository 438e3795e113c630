/** The operations by name, for the command, the conformance suite and the benchmarks. */
@NullMarked
package org.tornadolinalg.cli.catalogue;

import org.jspecify.annotations.NullMarked;
