# Sourced by a check whose first argument is the rakip binary. Gives it $rakip, $scratch and a server at $address.
rakip=${1:?usage: $0 BINARY}
scratch=$(mktemp -d)
server=
trap 'stop_server; rm -rf "$scratch"' EXIT

start_server() {
  : >"$scratch/log"
  "$rakip" serve --listen 127.0.0.1:0 2>>"$scratch/log" &
  server=$!
  for _ in $(seq 300); do
    address=$(sed -n 's/.*listening on \([0-9.:]*\).*/\1/p' "$scratch/log")
    [ -z "$address" ] || return 0
    sleep 0.1
  done
  cat "$scratch/log" >&2
  echo "the server did not start" >&2
  return 1
}

stop_server() {
  [ -z "$server" ] || { kill "$server" && wait "$server"; }
  server=
}
