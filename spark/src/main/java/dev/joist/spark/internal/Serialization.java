package dev.joist.spark.internal;

import dev.joist.shaded.org.apache.commons.lang3.SerializationException;
import dev.joist.shaded.org.apache.commons.lang3.SerializationUtils;
import java.io.Serializable;

/**
 * Serializes and deserializes the values that travel between Spark's driver and its executors. It
 * always uses Java serialization, even if Spark is set to use another serializer.
 */
final class Serialization {
  private Serialization() {}

  static byte[] pack(Serializable value) {
    return SerializationUtils.serialize(value);
  }

  static <T> T unpack(byte[] bytes, Class<T> type) {
    try {
      return type.cast(SerializationUtils.deserialize(bytes));
    } catch (SerializationException e) {
      throw new IllegalStateException(
          "the driver and its executors must run the same release of Joist", e);
    }
  }

  /**
   * Like {@link #unpack}, for a caller that has only a type parameter and no {@code Class} object.
   */
  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // The cast is safe: the same job serialized the value as a T.
  static <T extends Serializable> T unpackAs(byte[] bytes) {
    return (T) unpack(bytes, Serializable.class);
  }
}
