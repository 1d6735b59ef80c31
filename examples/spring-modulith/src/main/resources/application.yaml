shop:
  stripe-url: https://api.stripe.com
  stripe-timeout: 10s
  retry-interval: 10s

spring:
  main.banner-mode: "off"
  datasource.url: jdbc:postgresql://localhost/shop
  sql.init.mode: always
  task.execution.pool.core-size: 32
  modulith.events.jdbc.schema-initialization.enabled: true
