package org.tornadolinalg.internal.jvm.loops;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.List;

/**
 * An integer in a loop's code: a constant plus multiples of variables. HotSpot takes a range check
 * out of a loop only if it sees this form, with the loop's counter added last.
 */
final class Index {
  static final Index ZERO = new Index(0, List.of());

  private record Term(int slot, TypeKind kind, int factor) {}

  private final int constant;

  /** In the order of their slots, so that the counter of the innermost loop comes last. */
  private final List<Term> terms;

  private Index(int constant, List<Term> terms) {
    this.constant = constant;
    this.terms = terms;
  }

  static Index of(int constant) {
    return ZERO.plus(constant);
  }

  static Index variable(int slot, TypeKind kind) {
    return new Index(0, List.of(new Term(slot, kind, 1)));
  }

  Index plus(int more) {
    return new Index(constant + more, terms);
  }

  Index plus(Index other) {
    List<Term> all = new ArrayList<>(terms);
    for (Term term : other.terms) {
      int place = 0;
      while (place < all.size() && all.get(place).slot < term.slot) {
        place++;
      }
      all.add(place, term);
    }
    return new Index(constant + other.constant, all);
  }

  Index times(int factor) {
    List<Term> scaled = new ArrayList<>();
    for (Term term : terms) {
      scaled.add(new Term(term.slot, term.kind, term.factor * factor));
    }
    return factor == 0 ? ZERO : new Index(constant * factor, scaled);
  }

  /** Returns {@code LONG} if any variable is one. */
  TypeKind kind() {
    for (Term term : terms) {
      if (term.kind == TypeKind.LONG) {
        return TypeKind.LONG;
      }
    }
    return TypeKind.INT;
  }

  /** Returns the slot of an index that is one variable. */
  int slot() {
    return terms.getFirst().slot;
  }

  /** Puts the value on the stack, as an {@code INT} or a {@code LONG}. */
  void push(CodeBuilder code, TypeKind kind) {
    if (kind == TypeKind.LONG) {
      code.loadConstant((long) constant);
    } else {
      code.loadConstant(constant);
    }
    for (Term term : terms) {
      code.loadLocal(term.kind, term.slot).conversion(term.kind, kind);
      if (kind == TypeKind.LONG) {
        code.loadConstant((long) term.factor).lmul().ladd();
      } else {
        code.loadConstant(term.factor).imul().iadd();
      }
    }
  }
}
