# What every service of the shop shares. The times are for production.
shop:
  saga: orchestration
  relay: polling
  operator.enabled: false
  backoff: {initial: 200ms, max: 30s}
  outbox: {poll-interval: 1s, lease: 3m, batch-size: 100}
  expiry: {retention: 14d, interval: 1h}
  database:
    timeout-seconds: 30
    orphan-timeout: 60s

spring:
  main.banner-mode: "off"
  # Unused here, and each adds to the time that a restart takes.
  autoconfigure.exclude:
    - org.springframework.boot.actuate.autoconfigure.endpoint.jackson.Jackson2EndpointAutoConfiguration
    - org.springframework.boot.data.autoconfigure.web.DataWebAutoConfiguration
    - org.springframework.boot.servlet.autoconfigure.MultipartAutoConfiguration
    - org.springframework.boot.tomcat.autoconfigure.metrics.TomcatMetricsAutoConfiguration
  web.resources.add-mappings: false
  datasource.hikari:
    maximum-pool-size: 10
    minimum-idle: 2
    # Without these a silent network hangs a thread for ever, and its transaction keeps its locks on the server.
    data-source-properties:
      connectTimeout: ${shop.database.timeout-seconds}
      socketTimeout: ${shop.database.timeout-seconds}
      options: -c idle_in_transaction_session_timeout=${shop.database.orphan-timeout}
    initialization-fail-timeout: -1
  flyway:
    # A connection of its own, since a migration may outlast the pool's timeouts.
    url: ${spring.datasource.url}
    user: ${spring.datasource.username}
    password: ${spring.datasource.password:}
    connect-retries: 30
    connect-retries-interval: 1s
  jpa:
    open-in-view: false
    properties:
      # Flyway owns the schema, so Hibernate need not look at the database as it starts.
      hibernate.boot.allow_jdbc_metadata_access: false
      jakarta.persistence.database-product-name: PostgreSQL
      jakarta.persistence.database-major-version: 15
      jakarta.persistence.validation.mode: none
      hibernate.xml_mapping_enabled: false
  kafka:
    admin: {fail-fast: true, operation-timeout: 60s}
    properties:
      enable.metrics.push: false
      metric.reporters: ""
    producer:
      acks: all
      value-serializer: org.apache.kafka.common.serialization.ByteArraySerializer
      properties.enable.idempotence: true
    consumer:
      auto-offset-reset: earliest
      enable-auto-commit: false
      value-deserializer: org.apache.kafka.common.serialization.ByteArrayDeserializer
      properties.allow.auto.create.topics: false
    # The offset commits after each record's transaction.
    listener: {ack-mode: record, concurrency: 3}
  mvc.servlet.load-on-startup: 1

management.endpoint.health.probes.enabled: true

logging:
  pattern.correlation: "%replace([saga=%X{saga} step=%X{step} cause=%X{cause}] ){'\\[saga= step= cause=\\] ', ''}"
  level:
    org.apache.kafka: warn
    org.hibernate: warn
    io.debezium: warn
