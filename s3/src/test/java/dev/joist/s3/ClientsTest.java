package dev.joist.s3;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.regions.Region;

class ClientsTest {
  @Test
  void withoutARegionATokenForAnotherEndpointIsNotSent() {
    Map<String, String> endpoint = Map.of("AWS_ENDPOINT_URL", "http://127.0.0.1");
    assertEquals(Region.US_EAST_1, Clients.anyRegion(endpoint, Map.of()));
    assertThrows(
        S3Errors.NoCredentials.class,
        () ->
            Clients.anyRegion(
                Map.of(
                    "AWS_ENDPOINT_URL", "http://127.0.0.1", "AWS_WEB_IDENTITY_TOKEN_FILE", "token"),
                Map.of()));
    assertThrows(
        S3Errors.NoCredentials.class,
        () ->
            Clients.anyRegion(
                endpoint, Map.of("role_arn", "role", "web_identity_token_file", "token")));
    assertThrows(
        S3Errors.NoCredentials.class,
        () ->
            Clients.anyRegion(
                Map.of(), Map.of("role_arn", "role", "endpoint_url", "http://127.0.0.1")));
  }
}
