package dev.joist.iceberg;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/**
 * An Iceberg REST catalog server on the loopback address, backed by the catalog of a {@link Lake}.
 */
final class RestServer implements AutoCloseable {
  static final String TOKEN = "s3cr3t-token";

  /** The HTTP status with which to answer the next commit, after that commit has taken effect. */
  final AtomicInteger nextCommitSays = new AtomicInteger();

  final AtomicBoolean away = new AtomicBoolean();
  private final Server server =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  RestServer(Lake lake) throws Exception {
    this(lake.catalog());
  }

  RestServer(Catalog catalog) throws Exception {
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(
        new ServletHolder(
            new RESTCatalogServlet(new RESTCatalogAdapter(catalog)) {
              @Override
              protected void service(HttpServletRequest request, HttpServletResponse response)
                  throws ServletException, IOException {
                String authorization = request.getHeader("Authorization");
                if (away.get() || !("Bearer " + TOKEN).equals(authorization)) {
                  response.setStatus(away.get() ? 500 : 401);
                  response
                      .getWriter()
                      .write(
                          "{\"error\":{\"code\":"
                              + response.getStatus()
                              + ",\"type\":\"Refusal\",\"message\":\"not for "
                              + authorization
                              + "\"}}");
                  return;
                }
                int status =
                    request.getMethod().equals("POST")
                            && request.getRequestURI().endsWith("/orders")
                        ? nextCommitSays.getAndSet(0)
                        : 0;
                super.service(
                    request,
                    status == 0
                        ? response
                        : new HttpServletResponseWrapper(response) {
                          @Override
                          public PrintWriter getWriter() {
                            return new PrintWriter(new StringWriter());
                          }
                        });
                if (status != 0) {
                  response.setStatus(status);
                }
              }
            }),
        "/*");
    server.setHandler(context);
    server.start();
  }

  int port() {
    return ((ServerConnector) server.getConnectors()[0]).getLocalPort();
  }

  Loader.Builder loader() {
    return Loader.builder()
        .table(Lake.NAME.toString())
        .catalog("http://127.0.0.1:" + port())
        .catalogProperty("token", TOKEN)
        .catalogProperty("rest.client.max-retries", "1");
  }

  @Override
  public void close() throws IOException {
    try {
      server.stop();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
