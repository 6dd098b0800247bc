package dev.joist.validator.internal.contract;

import static java.util.Objects.requireNonNull;

import dev.joist.inference.FieldPath;
import dev.joist.inference.JoistException;
import dev.joist.inference.shape.Declared;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Lays the types that the user declares over a contract, or over nothing. */
public final class DeclaredTypes {
  private DeclaredTypes() {}

  public static Declared over(Declared contract, Map<FieldPath, Declared> types) {
    Declared declared = contract;
    List<FieldPath> outermostFirst =
        types.keySet().stream()
            .sorted(Comparator.comparingInt(path -> path.steps().size()))
            .toList();
    for (FieldPath path : outermostFirst) {
      declared = declared.with(path.steps(), requireNonNull(types.get(path)));
    }
    for (FieldPath path : outermostFirst) {
      if (!declared.at(path).label().equals(requireNonNull(types.get(path)).label())) {
        throw new JoistException(
            "the type declared for " + path + " contradicts another declared type");
      }
    }
    return declared;
  }
}
