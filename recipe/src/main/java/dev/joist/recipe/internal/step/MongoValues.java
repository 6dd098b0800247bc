package dev.joist.recipe.internal.step;

import dev.joist.core.Kind;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.Type;
import dev.joist.inference.shape.TimeForms;
import dev.joist.recipe.internal.value.Constant;
import dev.joist.recipe.internal.value.Numeric;
import dev.joist.recipe.internal.value.ObjectValue;
import dev.joist.recipe.internal.value.Times;
import dev.joist.recipe.internal.value.Value;
import dev.joist.recipe.internal.value.Values;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Converts the type wrappers of MongoDB's Extended JSON, such as {@code $oid} and {@code $date}, to
 * plain JSON. It reads the canonical and relaxed forms of Extended JSON v2, and the v1 form that
 * older versions of mongoexport write. A wrapper that would lose information as a plain value is
 * left unchanged.
 */
final class MongoValues {
  private static final int UUID_BYTES = 16;
  private static final int NANO_DIGITS_OF_MILLI = 6;

  private MongoValues() {}

  static Value plain(Value value) {
    if (!Values.isContainer(value)) {
      return value;
    }
    Value opened = value.open();
    if (opened instanceof ObjectValue object
        && object.size() > 0
        && object.key(0).startsWith("$")) {
      if (object.size() == 2 && object.get("$binary") != null && object.get("$type") != null) {
        return binary(object.get("$binary"), object.get("$type")).orElse(value);
      }
      if (object.size() == 1 || object.get("$scope") != null) {
        Optional<Value> unwrapped = unwrap(object);
        if (unwrapped.isPresent()) {
          return unwrapped.get();
        }
      }
    }
    return Values.editEach(opened, MongoValues::plain);
  }

  /**
   * Returns a wrapper's plain value, or the wrapper itself if it cannot be converted without loss.
   * Returns empty if the object is not a known wrapper.
   */
  private static Optional<Value> unwrap(ObjectValue wrapper) {
    Value inner = wrapper.value(0);
    Optional<Value> plain;
    switch (wrapper.key(0)) {
      case "$oid", "$symbol", "$uuid", "$code" ->
          plain =
              Optional.of(inner).filter(text -> text.kind() == Kind.STRING && wrapper.size() == 1);
      case "$numberInt", "$numberLong", "$numberDecimal" ->
          plain = number(inner).map(number -> number);
      case "$numberDouble" -> plain = number(inner).map(Numeric::asFractional);
      case "$date" ->
          plain =
              date(inner)
                  .map(
                      time ->
                          new Value.Typed(
                              Times.text(time, /* inUtc= */ true), Type.Scalar.TIMESTAMP));
      case "$binary" ->
          plain =
              Values.entries(inner).size() == 2
                  ? binary(inner.get("base64"), inner.get("subType"))
                  : Optional.empty();
      case "$undefined" ->
          plain = inner.open() == Constant.TRUE ? Optional.of(Constant.NULL) : Optional.empty();
      case "$timestamp", "$regularExpression", "$dbPointer", "$minKey", "$maxKey", "$scope" ->
          plain = Optional.empty();
      default -> {
        return Optional.empty();
      }
    }
    return Optional.of(plain.orElse(wrapper));
  }

  /**
   * Returns a JSON number as it is, or parses a numeric string such as "12". Returns empty for
   * anything else, including NaN and the infinities, which JSON cannot represent.
   */
  private static Optional<Numeric> number(Value value) {
    return value.open() instanceof Numeric number
        ? Optional.of(number)
        : text(value).flatMap(Numeric::inText);
  }

  private static Optional<LocalDateTime> date(Value value) {
    if (value.kind() == Kind.STRING) {
      TimeText time = new TimeText();
      boolean fits =
          TimeForms.fit(
              time.read(Values.text(value, "untag")), TimeForms.of(Type.Scalar.TIMESTAMP));
      return fits ? Optional.of(Times.of(time)).filter(Times::isInRange) : Optional.empty();
    }
    Value millis = Values.entries(value).size() == 1 ? value.get("$numberLong") : value;
    return Optional.ofNullable(millis)
        .flatMap(MongoValues::number)
        .filter(count -> count.toLong().isPresent())
        .flatMap(count -> Times.ofNanos(count.exact().movePointRight(NANO_DIGITS_OF_MILLI)));
  }

  /**
   * Converts binary data of subtype 0 to its base64 string, and a UUID, subtype 4, to its usual
   * text. Returns empty for any other subtype, since a string would not record the subtype.
   */
  private static Optional<Value> binary(@Nullable Value base64, @Nullable Value subType) {
    String bytes = text(base64).orElse(null);
    String type = text(subType).orElse("");
    if (bytes != null && type.matches("0?0")) {
      return Optional.of(new Value.Text(bytes));
    }
    if (bytes == null || !type.matches("0?4") || !bytes.matches("[A-Za-z0-9+/]{22}==")) {
      return Optional.empty();
    }
    ByteBuffer uuid = ByteBuffer.wrap(Base64.getDecoder().decode(bytes), 0, UUID_BYTES);
    return Optional.of(new Value.Text(new UUID(uuid.getLong(), uuid.getLong()).toString()));
  }

  private static Optional<String> text(@Nullable Value value) {
    return value != null && value.open() instanceof Value.Text text
        ? Optional.of(text.text())
        : Optional.empty();
  }
}
