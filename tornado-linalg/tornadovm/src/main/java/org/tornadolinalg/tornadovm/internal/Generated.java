package org.tornadolinalg.tornadovm.internal;

/**
 * Lends its name to every generated task class: TornadoVM reads a class file of the task's name
 * from the system class loader, to look for annotations.
 */
final class Generated {
  private Generated() {}
}
