/** The steps that factorisations share: scaling, workspaces, reflections and substitution. */
@NullMarked
package org.tornadolinalg.internal.ops.factor;

import org.jspecify.annotations.NullMarked;
