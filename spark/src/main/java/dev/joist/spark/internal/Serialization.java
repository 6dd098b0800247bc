package dev.joist.spark.internal;

import dev.joist.shaded.org.apache.commons.lang3.SerializationException;
import dev.joist.shaded.org.apache.commons.lang3.SerializationUtils;
import java.io.Serializable;

/**
 * Converts values that travel between the driver and its executors to and from bytes. It uses Java
 * serialization, whichever serializer Spark is set to use.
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

  /** Like {@link #unpack}, for a class that only the caller's type parameter knows. */
  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // The cast is safe: the same job serialized the value as a T.
  static <T extends Serializable> T unpackAs(byte[] bytes) {
    return (T) unpack(bytes, Serializable.class);
  }
}
