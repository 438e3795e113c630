package org.tornadolinalg.io;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Tells a text file's encoding from its first bytes. */
final class Encodings {
  private Encodings() {}

  static Charset detect(byte[] head) {
    String start = new String(head, 0, Math.min(4, head.length), StandardCharsets.ISO_8859_1);
    if (start.startsWith("\u00ff\u00fe\0\0")) {
      return StandardCharsets.UTF_32LE;
    }
    if (start.startsWith("\0\0\u00fe\u00ff")) {
      return StandardCharsets.UTF_32BE;
    }
    // With no byte-order mark, UTF-16 shows in the zero half of each ASCII character.
    if (start.startsWith("\u00ff\u00fe") || start.matches("[^\0]\0[^\0]\0")) {
      return StandardCharsets.UTF_16LE;
    }
    if (start.startsWith("\u00fe\u00ff") || start.matches("\0[^\0]\0[^\0]")) {
      return StandardCharsets.UTF_16BE;
    }
    boolean utf8 =
        start.startsWith("\u00ef\u00bb\u00bf")
            || !StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(head), CharBuffer.allocate(head.length), false)
                .isError();
    return utf8 ? StandardCharsets.UTF_8 : Charset.forName("windows-1252");
  }
}
