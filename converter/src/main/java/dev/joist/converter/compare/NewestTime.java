package dev.joist.converter.compare;

import dev.joist.converter.column.Ints;
import dev.joist.core.tape.JsonText;
import dev.joist.core.tape.Tape;
import dev.joist.core.tape.TimeText;
import dev.joist.inference.FieldPath;
import dev.joist.inference.scan.Places;
import java.io.Serializable;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The latest of the times that a field has, and its first place. A time without an offset counts as
 * UTC, and a date as its last moment there.
 */
public record NewestTime(long epochMicros, Place place) implements Serializable {
  private static final long REST_OF_DAY = TimeUnit.DAYS.toMicros(1) - 1;

  /**
   * Returns the newest time in the remaining rows. Values that are not ISO 8601 dates or times are
   * passed over.
   */
  public static Optional<NewestTime> in(RowWalk rows, FieldPath field) {
    FieldValues values = new FieldValues(field);
    TimeText time = new TimeText();
    Tape tape = rows.tape();
    NewestTime newest = null;
    while (rows.next()) {
      Ints tokens = values.in(tape, rows.token());
      for (int i = 0; i < tokens.size(); i++) {
        int token = tokens.array()[i];
        int form = tape.tag(token) == Tape.STRING ? time.read(tape, token) : TimeText.TEXT;
        long micros = time.epochMicros() + (form == TimeText.DATE ? REST_OF_DAY : 0);
        if (form != TimeText.TEXT && (newest == null || micros > newest.epochMicros)) {
          Places place = rows.placeOf(token);
          newest =
              new NewestTime(
                  micros,
                  new Place(
                      rows.number(),
                      rows.file(),
                      place.line(),
                      place.column(),
                      JsonText.excerpt(tape, token)));
        }
      }
    }
    return Optional.ofNullable(newest);
  }

  /** Returns the newer of this time and one from later in the input. */
  public NewestTime or(NewestTime later) {
    return later.epochMicros > epochMicros ? later : this;
  }

  public Instant time() {
    return Instant.EPOCH.plus(epochMicros, ChronoUnit.MICROS);
  }
}
