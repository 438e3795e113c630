package org.tornadolinalg.io;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The spellings of numbers. Stricter than Java's parser, which takes {@code 1f} and {@code 2d}. */
final class Numbers {
  enum Kind {
    NONE,
    INTEGER,
    /** Has a decimal point. */
    POINT,
    /** Has a decimal comma. */
    COMMA,
    /** Real with no decimal mark: {@code 1e5}, {@code NaN}. */
    OTHER_REAL,
    COMPLEX
  }

  /** The exact decimal form of a double has at most 1,077 characters. */
  private static final int LONGEST = 2400;

  private static final Pattern NAN =
      Pattern.compile("NA|(?i:[+-]?(?:[qs]?nan(?:\\(\\w*\\))?|1\\.#(?:[qs]nan|ind)0*))");
  private static final Pattern INFINITY =
      Pattern.compile("(?i)[+\\-−]?(?:inf|infinity|∞|1\\.#inf0*)");
  private static final Pattern TRUTH = Pattern.compile("(?i)true|false");

  private Numbers() {}

  static Kind kind(String text) {
    Kind kind = realKind(text);
    return kind == Kind.NONE && complexParts(text) != null ? Kind.COMPLEX : kind;
  }

  static boolean isNumber(String text) {
    return kind(text) != Kind.NONE;
  }

  private static Kind realKind(String text) {
    Kind kind = decimalKind(text);
    if (kind != Kind.NONE || text.isEmpty() || text.length() > LONGEST) {
      return kind;
    }
    if (TRUTH.matcher(text).matches()) {
      return Kind.INTEGER;
    }
    return NAN.matcher(text).matches() || INFINITY.matcher(text).matches()
        ? Kind.OTHER_REAL
        : Kind.NONE;
  }

  private static Kind decimalKind(String text) {
    int length = text.length();
    int start = skipSign(text, 0);
    int at = skipDigits(text, start);
    int digits = at - start;
    Kind kind = Kind.INTEGER;
    if (at < length && (text.charAt(at) == '.' || text.charAt(at) == ',')) {
      kind = text.charAt(at) == '.' ? Kind.POINT : Kind.COMMA;
      int end = skipDigits(text, at + 1);
      if (kind == Kind.COMMA && (digits == 0 || end == at + 1)) {
        return Kind.NONE;
      }
      digits += end - at - 1;
      at = end;
    }
    if (digits == 0 || length > LONGEST) {
      return Kind.NONE;
    }
    if (at == length) {
      return kind;
    }
    int exponent = skipSign(text, at + 1);
    if (!isExponentMark(text.charAt(at))
        || exponent == length
        || skipDigits(text, exponent) < length) {
      return Kind.NONE;
    }
    return kind == Kind.INTEGER ? Kind.OTHER_REAL : kind;
  }

  private static boolean isExponentMark(char c) {
    return c == 'e' || c == 'E' || c == 'd' || c == 'D';
  }

  private static boolean isSign(char c) {
    return c == '+' || c == '-' || c == '−';
  }

  private static int skipSign(String text, int at) {
    return at < text.length() && isSign(text.charAt(at)) ? at + 1 : at;
  }

  private static int skipDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }

  private static String javaSpelling(String decimal) {
    return decimal.replace('−', '-').replace(',', '.').replace('D', 'e').replace('d', 'e');
  }

  /** Splits {@code 1+2j}, {@code (1+2j)}, {@code 2i} or {@code 1 + 2im}; null for anything else. */
  static String @Nullable [] complexParts(String text) {
    boolean bracketed = text.startsWith("(") && text.endsWith(")");
    String body = bracketed ? text.substring(1, text.length() - 1) : text;
    int end = body.length() - (body.endsWith("im") ? 2 : 1);
    if (end < 1 || end > LONGEST || "ijIJ".indexOf(body.charAt(end)) < 0) {
      return null;
    }
    int sign = end - 1;
    while (sign > 0 && !(isSign(body.charAt(sign)) && !isExponentMark(body.charAt(sign - 1)))) {
      sign--;
    }
    String real = sign == 0 ? "0" : body.substring(0, sign).strip();
    String imaginary =
        sign == 0
            ? body.substring(0, end)
            : body.charAt(sign) + body.substring(sign + 1, end).strip();
    if (real.endsWith("+") && imaginary.startsWith("-")) {
      // A format of the kind "%g+%gj" writes 1+-2j.
      real = real.substring(0, real.length() - 1);
    }
    return isPart(real) && isPart(imaginary) ? new String[] {real, imaginary} : null;
  }

  private static boolean isPart(String text) {
    Kind kind = realKind(text);
    return kind != Kind.NONE && kind != Kind.COMMA;
  }

  /**
   * Returns the nearest double, or with {@code single} the nearest float.
   *
   * @throws NumberFormatException with the rest of a sentence that starts with the text
   */
  static double real(String text, boolean single) {
    if (decimalKind(text) != Kind.NONE) {
      String spelling = javaSpelling(text);
      double value = single ? Float.parseFloat(spelling) : Double.parseDouble(spelling);
      if (Double.isInfinite(value)) {
        throw new NumberFormatException("is past the range of " + (single ? "F32" : "F64"));
      }
      return value;
    }
    if (NAN.matcher(text).matches()) {
      return Double.NaN;
    }
    if (INFINITY.matcher(text).matches()) {
      boolean negative = isSign(text.charAt(0)) && text.charAt(0) != '+';
      return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    if (TRUTH.matcher(text).matches()) {
      return text.equalsIgnoreCase("true") ? 1 : 0;
    }
    throw new NumberFormatException("is not a real number");
  }

  /**
   * Returns a whole number exactly, also one written as {@code 12.0} or {@code 1e3}.
   *
   * @throws NumberFormatException with the rest of a sentence that starts with the text
   */
  static long integer(String text) {
    Kind kind = decimalKind(text);
    if (kind == Kind.NONE && TRUTH.matcher(text).matches()) {
      return text.equalsIgnoreCase("true") ? 1 : 0;
    }
    if (kind == Kind.NONE) {
      throw new NumberFormatException("is not a whole number");
    }
    try {
      String spelling = javaSpelling(text);
      return kind == Kind.INTEGER
          ? Long.parseLong(spelling)
          : new BigDecimal(spelling).longValueExact();
    } catch (ArithmeticException | NumberFormatException e) {
      throw new NumberFormatException("is not a whole number of at most 64 bits");
    }
  }
}
