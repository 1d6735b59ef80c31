spring:
  application.name: payment
  config.import: classpath:messaging.yaml

shop:
  # url, secret-key and webhook-secret have no default.
  gateway: {provider: stripe, currency: krw, connect-timeout: 5s, read-timeout: 60s}
  worker: {poll-interval: 1s, lease: 90s, concurrency: 16}
