# shellcheck shell=bash
# What the scripts share: finding the JDK and the SDK, building, and starting Java. For bash 3.2.
# The zip's launcher reads this file too.

ROOT=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# The SDK's jars that stay off the module path. Maven reads the same list.
SDK_EXCLUDES=$(cd -P "$(dirname "${BASH_SOURCE[0]}")" && pwd)/sdk-excludes.txt

fail() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 2
}

is_jdk_25() {
  [ -x "$1/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."-]' "$1/release"
}

# Prints the home of the javac on the PATH, through any links.
jdk_on_path() {
  local path target
  path=$(command -v javac) || return 0
  while target=$(readlink "$path"); do
    case $target in
      /*) path=$target ;;
      *) path=${path%/*}/$target ;;
    esac
  done
  printf '%s\n' "${path%/bin/javac}"
}

# Exports JAVA_HOME.
find_jdk() {
  local home
  for home in "${JAVA_HOME:-}" "$(jdk_on_path)" "${HOME:-}"/.sdkman/candidates/java/* \
    /usr/lib/jvm/* /usr/java/* /opt/java/* "${HOME:-}"/.jdks/* \
    {"${HOME:-}",}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if [ -n "$home" ] && is_jdk_25 "$home"; then
      export JAVA_HOME=$home
      return
    fi
  done
  fail "JDK 25 was not found. Install it (https://adoptium.net, or 'sdk install java 25-tem')," \
    "or set JAVA_HOME to it."
}

# Sets SDK to the TornadoVM SDK's folder, or to nothing. TORNADOVM_HOME=none leaves the SDK out.
find_sdk() {
  SDK=${TORNADOVM_HOME:-${HOME:-}/.sdkman/candidates/tornadovm/current}
  if [ -f "$SDK/tornado-argfile" ]; then
    SDK=$(cd "$SDK" && pwd)
    export TORNADOVM_HOME=$SDK
    return
  fi
  if [ -f "$SDK/tornado-argfile.template" ]; then
    echo "${0##*/}: leaving out the SDK in $SDK: it has no tornado-argfile yet. Run this once:" \
      "TORNADOVM_HOME='$SDK' '$SDK/bin/tornado' --version" >&2
  elif [ "${TORNADOVM_HOME:-none}" != none ]; then
    echo "${0##*/}: TORNADOVM_HOME is not a TornadoVM SDK: $SDK has no tornado-argfile" >&2
  fi
  SDK=
}

# Runs Maven on JDK 25 at the root, with the SDK that find_sdk chose.
maven() {
  command -v mvn > /dev/null || fail "Maven was not found. Install 3.8 or later: https://maven.apache.org"
  (
    cd "$ROOT" || exit
    export TORNADOVM_HOME=${SDK:-none}
    export MAVEN_OPTS="--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS:-}"
    mvn --batch-mode --no-transfer-progress "$@"
  )
}

build_key() {
  echo "$ROOT" "$@" ${SDK:+"$SDK"/share/java/tornado/*}
}

# Maven takes seconds to find that nothing is stale, so it is asked only if a source or a folder of
# sources is newer than its last success, or that was for another checkout, SDK or arguments.
is_built() {
  local output=$ROOT/$1/target/quick
  [ -d "$output/classes" ] && [ "$(cat "$output/stamp" 2> /dev/null)" = "$(build_key "$@")" ] &&
    [ -z "$(find "$ROOT/pom.xml" "$ROOT"/{tornado-linalg/*,"$1"}/{pom.xml,src/main} \
      -newer "$output/stamp" 2> /dev/null)" ] &&
    sed -E 's#/classes(:|$)#\1#g' "$output/classpath" | tr -d '\n' | tr : '\0' | xargs -0 ls -d &> /dev/null
}

# Compiles under a lock, so that commands started together do not build over each other.
rebuild() (
  local output=$ROOT/$1/target/quick lock=$ROOT/target/quick.lock owner
  if ! mkdir -p "$output" "$ROOT/target" || [ ! -w "$ROOT/target" ]; then
    fail "cannot build: $ROOT is not writable"
  fi
  until ln -s "$$" "$lock" 2> /dev/null; do
    if owner=$(readlink "$lock") && ! kill -0 "$owner" 2> /dev/null; then
      rm -f "$lock"
    fi
    sleep 0.2
  done
  trap 'rm -f "$lock"' EXIT
  if is_built "$@"; then
    exit 0
  fi
  [ ! -t 2 ] || echo "Building tornado-linalg..." >&2
  # The stamp is dated before the build, so that an edit made meanwhile counts as newer.
  rm -f "$output/stamp"
  build_key "$@" > "$output/stamp.new"
  if ! maven --quiet -Dquick --also-make --projects "$@" compile < /dev/null > "$output/log" 2>&1; then
    cat "$output/log" >&2
    fail "the build failed"
  fi
  mv "$output/stamp.new" "$output/stamp"
)

# build MODULE_FOLDER [MAVEN_ARGUMENT...]: compiles what is stale, unchecked. Sets MODULE_CLASSPATH.
build() {
  is_built "$@" || rebuild "$@" || exit
  # shellcheck disable=SC2034 # read by the scripts that source this file
  MODULE_CLASSPATH=$ROOT/$1/target/quick/classes:$(cat "$ROOT/$1/target/quick/classpath")
}

# Builds the program that runs every kernel. Sets its class path and first argument, and JVM_FLAGS.
# shellcheck disable=SC2034 # read by the scripts that source this file
compile_every_kernel() {
  local classes=$ROOT/target/every-kernel
  build tornado-linalg/cli
  set_jvm_flags
  "$JAVA_HOME/bin/javac" -proc:none --class-path "$MODULE_CLASSPATH" -d "$classes" \
    "$ROOT"/scripts/oclgrind-support/*.java
  EVERY_KERNEL_CLASSPATH=$classes:$MODULE_CLASSPATH
  KERNEL_SOURCES=$ROOT/tornado-linalg/core/src/main/java/org/tornadolinalg/internal
}

# Sets the array JVM_FLAGS. JAVA_OPTS comes last, so it wins.
set_jvm_flags() {
  local modules extra
  JVM_FLAGS=()
  if [ -n "$SDK" ]; then
    # The SDK's own module path holds an old EJML and JMH, which would shadow ours.
    modules=$(printf '%s\n' "$SDK"/share/java/tornado/*.jar |
      grep -Ev "/($(tr -d '*' < "$SDK_EXCLUDES" | paste -sd'|' -))[^/]*$" | paste -sd: -)
    JVM_FLAGS=("@$SDK/tornado-argfile" "--module-path=$modules")
    case $modules in
      *tornado-drivers-cuda-*) JVM_FLAGS+=(--enable-native-access=tornado.drivers.cuda) ;;
    esac
  fi
  JVM_FLAGS+=(--add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED
    -XX:MaxRAMPercentage=60 "-Dtornadolinalg.home=$ROOT")
  if [ -n "${JAVA_OPTS:-}" ]; then
    read -r -a extra <<< "$JAVA_OPTS"
    JVM_FLAGS+=(${extra[@]+"${extra[@]}"})
  fi
}

# Copies its input, less the JVM's notice on incubator modules, which no flag turns off. The notice
# comes at the start; the rest goes through cat, which does not hold back a progress bar.
drop_incubator_notice() {
  local line
  trap '' INT
  while IFS= read -r line; do
    case $line in
      'WARNING: Using incubator modules:'*) exec cat ;;
      *) printf '%s\n' "$line" ;;
    esac
  done
  printf '%s' "$line"
}

# Replaces this shell with Java, under JVM_FLAGS. Java's standard error is a pipe, so the property
# tornadolinalg.terminal tells it whether a terminal is at the other end.
exec_java() {
  local terminal=false
  [ ! -t 2 ] || terminal=true
  exec "$JAVA_HOME/bin/java" "-Dtornadolinalg.terminal=$terminal" "${JVM_FLAGS[@]}" "$@" \
    2> >(drop_incubator_notice >&2)
}

# exec_linalg CLASS_PATH SCRATCH_FOLDER [ARGUMENT...]: replaces this shell with the linalg command.
exec_linalg() {
  local classes=$1 scratch=$2 argfile
  shift 2
  set_jvm_flags
  if [ "${1:-}" = java ] && [ "${2:-}" != --help ] && [ "${2:-}" != -h ]; then
    shift
    [ $# -gt 0 ] || fail "java needs a source file: linalg java FILE.java [ARG...]"
    [ -f "$1" ] || fail "$1: no such file"
    if [ -n "$SDK" ]; then
      # Java hands --add-exports on to the compiler, which refuses the SDK's. It keeps --add-opens
      # to itself, and at run time that grants the same.
      argfile=$scratch/source-launcher-argfile
      if ! mkdir -p "$scratch" || [ ! -w "$scratch" ]; then
        fail "cannot run a source file: $scratch is not writable"
      fi
      sed 's/--add-exports/--add-opens/g' "$SDK/tornado-argfile" > "$argfile.$$"
      mv "$argfile.$$" "$argfile"
      JVM_FLAGS[0]=@$argfile
    fi
    exec_java --class-path "$classes${CLASSPATH:+:$CLASSPATH}" "$@"
  fi
  exec_java --class-path "$classes" org.tornadolinalg.cli.Main "$@"
}
