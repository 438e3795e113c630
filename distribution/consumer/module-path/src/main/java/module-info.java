module consumer {
  requires org.tornadolinalg.io;
}
