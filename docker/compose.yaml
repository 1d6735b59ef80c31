# The shop and the fake gateway, for trying by hand. After `mvn package`: docker compose -f docker/compose.yaml up --build
# The order service is at http://127.0.0.1:8081, inventory at 8083, and the gateway's log shows the money moving.

x-service: &service
  depends_on:
    postgres: {condition: service_healthy}
    kafka: {condition: service_started}
    gateway: {condition: service_started}
  restart: on-failure

x-settings: &settings
  SPRING_DATASOURCE_USERNAME: shop
  SPRING_DATASOURCE_PASSWORD: shop
  SPRING_KAFKA_BOOTSTRAPSERVERS: kafka:9092

services:
  order:
    <<: *service
    build:
      context: ../system-under-test/shop/order/target
      dockerfile: ../../../../docker/service.Dockerfile
      args: {SERVICE: order}
    environment:
      <<: *settings
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/orders
    ports: ["127.0.0.1:8081:8080"]

  payment:
    <<: *service
    build:
      context: ../system-under-test/shop/payment/target
      dockerfile: ../../../../docker/service.Dockerfile
      args: {SERVICE: payment}
    environment:
      <<: *settings
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/payments
      SHOP_GATEWAY_URL: http://gateway:8080
      SHOP_GATEWAY_SECRETKEY: sk_test_shop
      SHOP_GATEWAY_WEBHOOKSECRET: whsec_test

  inventory:
    <<: *service
    build:
      context: ../system-under-test/shop/inventory/target
      dockerfile: ../../../../docker/service.Dockerfile
      args: {SERVICE: inventory}
    environment:
      <<: *settings
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/inventory
    ports: ["127.0.0.1:8083:8080"]

  gateway:
    build:
      context: ../harness-runner/cli/target
      dockerfile: ../../../docker/harness.Dockerfile
    entrypoint: [java, -cp, /opt/chargeonce/chargeonce.jar, dev.chargeonce.gateway.GatewayMain]
    command: [stripe, 0.0.0.0, "8080"]

  postgres:
    image: postgres:17
    command: [postgres, -c, wal_level=logical]
    environment: {POSTGRES_USER: shop, POSTGRES_PASSWORD: shop}
    volumes: ["./databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro"]
    healthcheck:
      # Over TCP, because the server that runs the set-up listens only on a socket file.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, shop]
      interval: 2s
      retries: 30

  kafka:
    image: apache/kafka:4.4.0
    environment:
      CLUSTER_ID: Y2hhcmdlb25jZS1rYWZrYQ
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_NUM_PARTITIONS: 6
