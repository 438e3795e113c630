/** Dense linear algebra on a device, with the embedded {@code jvm} device. */
module org.tornadolinalg {
  requires jdk.management;
  requires static org.jspecify;

  exports org.tornadolinalg;

  uses org.tornadolinalg.internal.spi.BackendProvider;

  provides org.tornadolinalg.internal.spi.BackendProvider with
      org.tornadolinalg.internal.jvm.JvmProvider;
}
