/**
 * Matrices whose rows are spread over a Spark cluster. Start at {@link
 * org.tornadolinalg.spark.TallMatrix}.
 */
@NullMarked
package org.tornadolinalg.spark;

import org.jspecify.annotations.NullMarked;
