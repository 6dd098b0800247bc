package dev.joist.converter.sink;

import dev.joist.shaded.org.apache.commons.io.function.IOConsumer;
import java.io.Serializable;
import java.util.List;

/**
 * The two halves of a write on a cluster: the tasks write files, and the driver adds those files to
 * the write.
 *
 * @param writer is sent to each task
 * @param adopter adds the files of all tasks to the write. It must get only one attempt of each
 *     task.
 * @param <T> what a task reports about its files
 */
public record Delegation<T extends Serializable>(
    RemoteWriter<T> writer, IOConsumer<List<T>> adopter) {}
