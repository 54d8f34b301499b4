# docker compose up
#     Two teams play on `reasm serve`. The score is printed and the logs are left in ./logs.
# docker compose --profile league up league-server league-team league-opponent
#     The team plays OPPONENT_IMAGE on RCSSSERVER_IMAGE.
# docs/guides/run-in-docker.md lists the variables.

x-reasm: &reasm
  build:
    context: .
    args:
      BUILD_IMAGE: ${BUILD_IMAGE:-rust:1-bookworm}
      RUNTIME_IMAGE: ${RUNTIME_IMAGE:-scratch}
  networks: [pitch]
  read_only: true
  cap_drop: [ALL]

# Docker makes a missing ./logs for root, so only root is sure to be able to write there.
x-writes-logs: &writes-logs
  user: ${LOGS_OWNER:-0:0}
  cap_add: [DAC_OVERRIDE]
  volumes: ["./logs:/logs"]

services:
  server:
    <<: [*reasm, *writes-logs]
    command: >-
      serve --host 0.0.0.0 --out /logs
      --set server::synch_mode=true --set server::connect_wait=1200 ${RULES:-}

  home:
    <<: *reasm
    command: team --host server --name Home
    depends_on: [server]

  away:
    <<: *reasm
    command: team --host server --name Away
    depends_on: [server]

  league-server:
    <<: *writes-logs
    profiles: [league]
    image: ${RCSSSERVER_IMAGE:-rcssserver}
    # The league's image has no ENTRYPOINT, so the command names the program.
    command: >-
      rcssserver server::auto_mode=true server::synch_mode=true server::connect_wait=1200
      server::game_log_dir=/logs server::text_log_dir=/logs ${RCSSSERVER_RULES:-}
    # rcssserver writes its configuration files at the start, whichever user it runs as.
    environment: [RCSS_CONF_DIR=/tmp]
    networks: [pitch]

  league-team:
    <<: *reasm
    profiles: [league]
    command: team --host league-server
    depends_on: [league-server]

  league-opponent:
    profiles: [league]
    image: ${OPPONENT_IMAGE:-opponent}
    # Most start scripts leave their players in the background; the pipe stays open until they exit.
    entrypoint: ["sh", "-c", "{ eval \"$$OPPONENT_COMMAND\"; } 2>&1 | cat"]
    environment:
      SERVER: league-server
      OPPONENT_COMMAND: ${OPPONENT_COMMAND:-./start.sh -h league-server}
    init: true
    networks: [pitch]
    depends_on: [league-server]

networks:
  pitch:
    internal: true
