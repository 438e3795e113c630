package org.tornadolinalg.io;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where the numbers of a text file are: which line they start on, and in which columns. */
final class TableLayout {
  private static final int MOST_TITLE_NOTES = 3;
  private static final Pattern DATE_OR_TIME =
      Pattern.compile("\\d{1,4}[-/:Q]\\w.*+|\\d{1,2}\\.\\d{1,2}\\.\\d{2,4}(?: .*+)?");

  private final Source source;
  private final char delimiter;
  private final List<Row> body;
  private final int width;

  /** Each header row's names, by column. */
  private final List<List<String>> names = new ArrayList<>();

  private final boolean labelled;
  private final int[] columns;

  /** Works out the layout, given that the body starts at the sample's row {@code start}. */
  TableLayout(Source source, char delimiter, Sample sample, int start) {
    this.source = source;
    this.delimiter = delimiter;
    List<Row> above = sample.rows().subList(0, start);
    body = sample.rows().subList(start, sample.rows().size());
    width = width(above, body);

    int titles = above.size();
    while (titles > 0 && isHeader(above.get(titles - 1))) {
      names.addFirst(cells(above.get(--titles)));
    }
    boolean unnamedFirst = !names.isEmpty() && names.stream().allMatch(TableLayout::startsUnnamed);
    if (names.isEmpty() && titles > 0 && namesAllButTheLabels(above.getLast())) {
      List<String> shifted = cells(above.get(--titles));
      shifted.addFirst("");
      names.add(shifted);
      unnamedFirst = true;
    }
    labelled = width > 1 && (unnamedFirst || startsWithLabels(body));
    if (names.isEmpty()) {
      checkHeaderless(above.isEmpty() ? null : above.getLast());
      Row comment = sample.commentAbove(start);
      if (comment != null && comment.width() == width) {
        names.add(cells(comment));
      }
    }
    int[] chosen = Columns.resolve(source, width, names);
    columns = chosen.length > 0 ? chosen : IntStream.range(labelled ? 1 : 0, width).toArray();
    noteSkipped(above, titles);
  }

  /** Returns the index of the body's first row in the sample. */
  static int bodyStart(Source source, Sample sample) {
    Boolean header = source.options().header();
    if (header != null) {
      return header ? Math.min(1, sample.rows().size()) : 0;
    }
    int start = sample.bodyStart();
    List<Row> rest = sample.rows().subList(start, sample.rows().size());
    // pandas names columns 0, 1, ... when they have no names, and leaves the corner empty.
    boolean numberedHeader =
        rest.size() > 1
            && rest.getFirst().cell(0).isEmpty()
            && (start == 0 || sample.rows().get(start - 1).width() < rest.getFirst().width())
            && (countsFrom(0, cells(rest.getFirst()).subList(1, rest.getFirst().count()))
                || startsWithLabels(rest.subList(1, rest.size())));
    return numberedHeader ? start + 1 : start;
  }

  long firstLine() {
    return body.getFirst().line();
  }

  int width() {
    return width;
  }

  int[] columns() {
    return columns;
  }

  /** Returns whether the first column holds row labels, which are left out. */
  boolean dropsLabels() {
    return labelled && source.options().columns().isEmpty();
  }

  String describe(int column) {
    String name =
        names.stream()
            .map(row -> column < row.size() ? row.get(column) : "")
            .filter(cell -> !cell.isEmpty())
            .findFirst()
            .orElse("");
    return "column " + (column + 1) + (name.isEmpty() ? "" : " (" + Source.quote(name) + ")");
  }

  private static int width(List<Row> above, List<Row> body) {
    int named = above.isEmpty() ? 0 : above.getLast().width();
    if (named > 1 && body.getFirst().fits(named)) {
      return named;
    }
    // With two rows there is no majority, and the first sets the width.
    return Math.max(1, Sample.commonest(body.reversed(), Row::width));
  }

  private boolean isHeader(Row row) {
    if (source.options().header() != null) {
      return row.fits(width) || row.width() != width - 1;
    }
    // A spreadsheet pads a title with empty cells.
    return row.fits(width) && (width == 1 || row.width() > 1);
  }

  private static boolean startsUnnamed(List<String> names) {
    return names.getFirst().isEmpty() || names.getFirst().equals("Unnamed: 0");
  }

  /** R's write.table gives the row labels no header cell, so its header is one short. */
  private boolean namesAllButTheLabels(Row header) {
    if (header.width() != width - 1 || mayHeadDecimalCommas(header)) {
      return false;
    }
    if (source.options().header() != null
        || startsWithLabels(body)
        || body.stream().allMatch(row -> row.count() > 1 && row.isQuoted(0) && !row.isQuoted(1))) {
      return true;
    }
    List<String> first = body.stream().map(row -> row.cell(0)).toList();
    if (body.size() < 2 || !(countsFrom(0, first) || countsFrom(1, first))) {
      return false;
    }
    if ((delimiter != Row.BLANKS && width > 2) || header.cell(0).matches("[VX]1")) {
      return true;
    }
    throw ambiguous(
        header,
        "this is a title, or a header over numbered rows; start a title with #, or give the first"
            + " column a name");
  }

  private static boolean startsWithLabels(List<Row> rows) {
    return rows.stream()
            .map(row -> row.cell(0))
            .noneMatch(cell -> Numbers.isNumber(cell) && !cell.equals("NA"))
        && 2 * rows.stream().map(row -> row.cell(0)).filter(TableLayout::isLabel).count()
            > rows.size();
  }

  private static boolean isLabel(String cell) {
    return Sample.isWord(cell) || DATE_OR_TIME.matcher(cell).matches();
  }

  /** Refuses a table with no header where the line above, or the first row, may be one. */
  private void checkHeaderless(@Nullable Row above) {
    if (source.options().header() != null) {
      return;
    }
    if (above != null && delimiter != Row.BLANKS && above.width() > 1) {
      throw source.error(
          above.line(),
          "the header has "
              + Source.count(above.width(), "name")
              + ", but the rows have "
              + Source.count(width, "cell")
              + "; if it is a title, start it with #");
    }
    if (above != null && mayHeadDecimalCommas(above)) {
      throw ambiguous(
          body.getFirst(),
          "this is two columns, or one with decimal commas; name both columns, start a title with #, or use points");
    }
    checkFirstRow();
  }

  private boolean mayHeadDecimalCommas(Row above) {
    return above.count() == 1
        && above.line() + 1 == firstLine()
        && delimiter == ','
        && source.options().delimiter() == null
        && body.stream().allMatch(row -> row.text().strip().matches("-?\\d++,\\d++"));
  }

  private void checkFirstRow() {
    Row first = body.getFirst();
    if (body.size() < 2 || !first.fits(width)) {
      return;
    }
    List<String> cells = cells(first).subList(labelled ? 1 : 0, width);
    boolean years =
        labelled
            && cells.size() > 1
            && cells.getFirst().matches("(19|20)\\d\\d")
            && countsFrom(Integer.parseInt(cells.getFirst()), cells);
    boolean numbered =
        countsFrom(0, cells)
            && body.stream().skip(1).allMatch(row -> hasNoWholeNumber(row, labelled ? 1 : 0));
    if (years || (numbered && cells.size() > 2)) {
      throw ambiguous(
          first,
          "this row is data, or a header of numbers; start a header with #, or write data as "
              + cells.getFirst()
              + ".0");
    }
    if (numbered) {
      source.note(first.line(), "read as data; if it is a header of numbers, start it with #");
    }
  }

  private static boolean hasNoWholeNumber(Row row, int from) {
    return IntStream.range(from, row.count())
        .noneMatch(c -> Numbers.kind(row.cell(c)) == Numbers.Kind.INTEGER);
  }

  private static boolean countsFrom(int start, List<String> cells) {
    return !cells.isEmpty()
        && IntStream.range(0, cells.size())
            .allMatch(i -> cells.get(i).equals(Integer.toString(start + i)));
  }

  private static List<String> cells(Row row) {
    return new ArrayList<>(IntStream.range(0, row.count()).mapToObj(row::cell).toList());
  }

  private FileFormatException ambiguous(Row row, String choices) {
    return source.error(row.line(), Source.quote(row.text()) + " is ambiguous: " + choices);
  }

  private void noteSkipped(List<Row> above, int titles) {
    for (int i = 0; i < above.size(); i++) {
      Row row = above.get(i);
      if (i >= titles || i < MOST_TITLE_NOTES) {
        String what = i < titles ? "skipped the title " : "skipped the header ";
        source.note(row.line(), what + Source.quote(row.text().strip()));
      } else if (i == MOST_TITLE_NOTES) {
        source.note(row.line(), "skipped " + Source.count(titles - i, "more line") + " of title");
      }
    }
    if (dropsLabels()) {
      String example = Source.quote(body.getFirst().cell(0));
      source.note(0, "skipped " + describe(0) + ", which holds row labels such as " + example);
    }
  }
}
