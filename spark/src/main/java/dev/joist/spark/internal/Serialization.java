package dev.joist.spark.internal;

import dev.joist.shaded.org.apache.commons.lang3.SerializationException;
import dev.joist.shaded.org.apache.commons.lang3.SerializationUtils;
import java.io.Serializable;

/** Joist's own values on their way between the driver and its executors. */
final class Serialization {
  private Serialization() {}

  static byte[] pack(Serializable value) {
    return SerializationUtils.serialize(value);
  }

  static <T> T unpack(byte[] parcel, Class<T> type) {
    try {
      return type.cast(SerializationUtils.deserialize(parcel));
    } catch (SerializationException e) {
      throw new IllegalStateException(
          "the driver and its executors must run the same release of Joist", e);
    }
  }

  /** Like {@link #unpack}, for a class that only the caller's type parameter knows. */
  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // The same job packed it as that type.
  static <T extends Serializable> T unpackAs(byte[] bytes) {
    return (T) unpack(bytes, Serializable.class);
  }
}
