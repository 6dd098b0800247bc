package dev.joist.s3.testing;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An HTTP proxy between a client and a store or catalog on loopback. It records the requests, and
 * lets a test inject faults.
 */
public final class Relay implements Closeable {
  /** Answers a request, with or without the store. Throwing breaks the connection. */
  public interface Fault {
    Message answer(Message request, Callable<Message> store) throws Exception;
  }

  private record Rule(String pattern, AtomicInteger times, Fault fault) {}

  private final ServerSocket server = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
  private final int storePort;
  private final List<Rule> rules = new CopyOnWriteArrayList<>();
  private final Queue<Message> requests = new ConcurrentLinkedQueue<>();

  public Relay(int storePort) throws IOException {
    this.storePort = storePort;
    inBackground(
        () -> {
          while (!server.isClosed()) {
            Socket client = server.accept();
            inBackground(() -> serve(client));
          }
        });
  }

  public String url() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  /**
   * Lets a fault answer the next {@code times} requests whose first line starts with a match of the
   * pattern.
   */
  public void on(String pattern, int times, Fault fault) {
    rules.add(new Rule(pattern, new AtomicInteger(times), fault));
  }

  public void always(String pattern, Fault fault) {
    on(pattern, Integer.MAX_VALUE, fault);
  }

  /**
   * Returns the requests since the last reset whose first line starts with a match, without their
   * bodies.
   */
  public List<Message> requests(String pattern) {
    return requests.stream().filter(request -> request.is(pattern)).toList();
  }

  public void reset() {
    rules.clear();
    requests.clear();
  }

  @Override
  public void close() throws IOException {
    server.close();
  }

  private void serve(Socket client) throws Exception {
    try (client) {
      client.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(client.getInputStream());
      while (!client.isClosed()) {
        Message request = Message.read(in, client.getOutputStream(), true);
        requests.add(request.withText(""));
        answer(request).write(client.getOutputStream(), !request.is("HEAD"));
      }
    }
  }

  private Message answer(Message request) throws Exception {
    for (Rule rule : rules) {
      if (request.is(rule.pattern()) && rule.times().getAndDecrement() > 0) {
        return rule.fault().answer(request, () -> forward(request));
      }
    }
    return forward(request);
  }

  /** Sends a request to the server behind this relay. */
  public Message forward(Message request) throws IOException {
    try (Socket store = new Socket(server.getInetAddress(), storePort)) {
      store.setTcpNoDelay(true);
      request.write(store.getOutputStream(), true);
      return Message.read(
          new BufferedInputStream(store.getInputStream()),
          store.getOutputStream(),
          !request.is("HEAD"));
    }
  }

  private interface Work {
    void run() throws Exception;
  }

  private static void inBackground(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (Exception broken) {
                // Every connection ends with an exception, when either side closes it.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
