package org.tornadolinalg.io;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that could read in two ways. A slash ends a line, in a file and in a matrix. */
class AmbiguityTest extends FileFixture {
  private Path table(String text) {
    return file("t.csv", text.replace(" / ", "\n").replace('→', '\t') + "\n");
  }

  private void assertReads(String text, ReadOptions options, String matrix) {
    double[] values = Stream.of(matrix.split("[ /]+")).mapToDouble(Double::parseDouble).toArray();
    int rows = matrix.split("/", -1).length;
    assertMatrix(ArrayFiles.read(table(text), options), rows, values.length / rows, values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          site,2000,2005,2010 / n,1.5,2.5,3.5 / s,4.5,5.5,6.5 | 2000 2005 2010 | 1.5 2.5 3.5 / 4.5 5.5 6.5
          land,2019,2020 / x,1,2 / y,3,4                      | 2019 2020      | 1 2 / 3 4
          dose,10,20,30 / x,5,2,7                             | 10 20 30       | 5 2 7
          dose,0.1,0.2,0.3 / x,1.5,2.5,3.5                    | 0.1 0.2 0.3    | 1.5 2.5 3.5
          day,17,4 / 2024-01-01,5,7                           | 17 4           | 5 7
          "1","2","3" / 0.5,0.25,0.75                         | 1 2 3          | 0.5 0.25 0.75
          "1","2","3" / 5,2,7                                 | 1 2 3          | 5 2 7
          400,450,500 / 0.1,0.2,0.3 / 0.4,0.5,0.6             | 400 450 500    | 0.1 0.2 0.3 / 0.4 0.5 0.6
          400;450 / 0,1;0,2                                   | 400 450        | 0.1 0.2
          0,1 / 0.5,0.6 / 0.7,0.8                             | 0 1            | 0.5 0.6 / 0.7 0.8
          0 / 0.5 / 0.7                                       | 0              | 0.5 / 0.7
          """)
  void aFirstRowThatMayBeAHeaderNeedsTheOption(String text, String first, String rest) {
    assertRefused(table(text), noting, 1, "withHeader");
    assertReads(text, noting.withHeader(true), rest);
    assertReads(text, noting.withHeader(false), first + " / " + rest);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,000 / 2,500         | 1 | 1 / 2.5       | 1000 / 2500
          x / 1,500 / 2,250     | 2 | 1.5 / 2.25    | 1500 / 2250
          1→1,234 / 2→5         | 1 | 1 1.234 / 2 5 | 1 1234 / 2 5
          1,"1,234" / 2,5       | 1 | 1 1.234 / 2 5 | 1 1234 / 2 5
          a;b / 1;2.000 / 3;4   | 2 | 1 2000 / 3 4  | 1 2 / 3 4
          """)
  void aMarkThatMayGroupThousandsNeedsTheOption(String text, int line, String comma, String point) {
    assertRefused(
        table(text), noting, line, "withDecimalComma (--decimal-comma) or withDecimalPoint");
    assertReads(text, noting.withDecimalComma(), comma);
    assertReads(text, noting.withDecimalPoint(), point);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,000 / 2,500       | ,   | 1 0 / 2 500
          1,05 / 2,5          | ,   | 1 5 / 2 5
          1 000 / 2 500       | ' ' | 1 0 / 2 500
          1 000,5 / 2 000,5   | ' ' | 1 0.5 / 2 0.5
          1,234.5 / 2,500.25  | ,   | 1 234.5 / 2 500.25
          """)
  void whatMayBeOneNumberIsSplitOnlyOnRequest(String text, char delimiter, String matrix) {
    assertRefused(table(text), noting, 1, "withDelimiter");
    assertReads(text, noting.withDelimiter(delimiter), matrix);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0,1,2 / 7,4,9                     | 0 1 2 / 7 4 9
          1,500 / 2,250                     | 1 500 / 2 250
          1,1e-3 / 2,5e-4                   | 1 0.001 / 2 0.0005
          a,1,2,3 / b,4,5,6                 | 1 2 3 / 4 5 6
          a,b / 0,1 / 0.5,0.6               | 0 1 / 0.5 0.6
          name,w / a,"1,061.5" / b,72.25    | 1061.5 / 72.25
          1.5,"1,061.5" / 2.5,"1,200"       | 1.5 1061.5 / 2.5 1200
          1;1.234,5 / 2;1.200               | 1 1234.5 / 2 1200
          1;1'234.5 / 2;5                   | 1 1234.5 / 2 5
          1;1,234 / 2;5                     | 1 1.234 / 2 5
          1.234→2.345                       | 1.234 2.345
          """)
  void aTableWithOneReadingNeedsNoOption(String text, String matrix) {
    assertReads(text, noting, matrix);
  }
}
