package org.tornadolinalg.internal.ops.batch;

import java.util.List;

/**
 * The results of an operation that may have failed for some matrices, in the order that it names.
 */
public record Attempt(List<Batch> results, Statuses statuses) {}
