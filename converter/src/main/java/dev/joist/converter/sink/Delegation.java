package dev.joist.converter.sink;

import dev.joist.shaded.org.apache.commons.io.function.IOConsumer;
import java.io.Serializable;
import java.util.List;

/**
 * The two halves of a write on a cluster: the tasks write files, and the driver adds those files to
 * the run's {@link Write}, which commits them together.
 *
 * @param writer writes one task's files; the driver sends it to each task
 * @param adopter runs on the driver, and adds the files of all tasks to the {@link Write}. If a
 *     task ran more than once, the list must have the report of only one attempt.
 * @param <T> what a task reports about its files
 */
public record Delegation<T extends Serializable>(
    RemoteWriter<T> writer, IOConsumer<List<T>> adopter) {}
