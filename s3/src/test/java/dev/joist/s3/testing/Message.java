package dev.joist.s3.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.shaded.org.apache.commons.io.IOUtils;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * An HTTP request or reply.
 *
 * @param line its first line
 * @param cut how many bytes of the body pass before the connection breaks; negative for all
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Message(String line, Map<String, String> headers, byte[] body, int cut) {
  public static Message reply(int status, String body) {
    return new Message("HTTP/1.1 " + status + " X", Map.of(), body.getBytes(UTF_8), -1);
  }

  public static Message error(int status, String code) {
    return reply(status, "<Error><Code>" + code + "</Code><Message>failed</Message></Error>");
  }

  /** Returns whether the start of the message's first line matches a regular expression. */
  public boolean is(String pattern) {
    return Pattern.compile(pattern).matcher(line).lookingAt();
  }

  public String text() {
    return new String(body, UTF_8);
  }

  public Message withText(String text) {
    return new Message(line, headers, text.getBytes(UTF_8), cut);
  }

  public Message withLine(String other) {
    return new Message(other, headers, body, cut);
  }

  public Message cutAfter(int bytes) {
    return new Message(line, headers, body, bytes < body.length ? bytes : -1);
  }

  /**
   * Reads one message. If it has an Expect header, "100 Continue" is written to {@code back} so
   * that the sender goes on with the body.
   */
  static Message read(InputStream in, OutputStream back, boolean mayHaveBody) throws IOException {
    String line = line(in);
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String header = line(in); !header.isEmpty(); header = line(in)) {
      String[] nameAndValue = header.split(": ?", 2);
      headers.put(nameAndValue[0], nameAndValue[1]);
    }
    if (headers.remove("Expect") != null) {
      back.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
    }
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    if (mayHaveBody && headers.remove("Transfer-Encoding") != null) {
      for (int size = 1; size > 0; line(in)) {
        size = Integer.parseInt(line(in), 16);
        body.write(IOUtils.readFully(in, size));
      }
    } else if (mayHaveBody) {
      body.write(
          IOUtils.readFully(in, Integer.parseInt(headers.getOrDefault("Content-Length", "0"))));
    }
    return new Message(line, headers, body.toByteArray(), -1);
  }

  void write(OutputStream out, boolean mayHaveBody) throws IOException {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(headers);
    if (mayHaveBody) {
      all.put("Content-Length", String.valueOf(body.length));
    }
    StringBuilder head = new StringBuilder(line + "\r\n");
    all.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    out.write((head + "\r\n").getBytes(ISO_8859_1));
    out.write(body, 0, !mayHaveBody ? 0 : cut < 0 ? body.length : cut);
    if (cut >= 0) {
      throw new EOFException();
    }
  }

  private static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }
}
