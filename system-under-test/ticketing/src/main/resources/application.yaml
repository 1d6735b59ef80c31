# The times are for production. A lease and a poll together stay within the 10 s promised for freeing a seat.
ticketing:
  poll-interval: 1s
  lease: 8s
  # url and secret-key have no default.
  gateway: {currency: krw, timeout: 5s}
  database: {timeout-seconds: 30, orphan-timeout: 60s}

spring:
  application.name: ticketing
  main.banner-mode: "off"
  mvc: {problemdetails.enabled: true, servlet.load-on-startup: 1}
  task.scheduling.pool.size: 3 # One thread for each job, so that a slow gateway does not delay expiry.
  datasource.hikari:
    minimum-idle: 2
    initialization-fail-timeout: -1
    # On a silent network the client must give up, and the server must free the locks that the client left.
    data-source-properties:
      connectTimeout: ${ticketing.database.timeout-seconds}
      socketTimeout: ${ticketing.database.timeout-seconds}
      options: -c idle_in_transaction_session_timeout=${ticketing.database.orphan-timeout}
  flyway: # Outside the pool, whose timeouts are too short for a migration.
    url: ${spring.datasource.url}
    user: ${spring.datasource.username}
    password: ${spring.datasource.password:}
    connect-retries: 30
    connect-retries-interval: 1s
  jpa:
    open-in-view: false
    properties: # These spare Hibernate a look at the database as it starts.
      hibernate.boot.allow_jdbc_metadata_access: false
      hibernate.xml_mapping_enabled: false
      jakarta.persistence.database-product-name: PostgreSQL
      jakarta.persistence.database-major-version: 15
      jakarta.persistence.validation.mode: none

management.endpoint.health.probes.enabled: true

logging.level.org.hibernate: warn
