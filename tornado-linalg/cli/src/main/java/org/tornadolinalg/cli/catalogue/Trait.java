package org.tornadolinalg.cli.catalogue;

/** A fact of an operation's mathematics that limits the input on which it can be judged. */
public enum Trait {
  /** It is not unique, or not continuous, at a matrix that lacks full rank. */
  NEEDS_FULL_RANK,
  /** Where it overflows, the order of the terms decides between infinity and NaN. */
  OVERFLOWS,
  /** Its result's size is the product of its operands' sizes, so these stay small. */
  GROWS,
  /** It is one of many right answers, such as an eigenvector; only its reference can judge it. */
  IS_NOT_UNIQUE
}
