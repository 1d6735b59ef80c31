spring:
  application.name: payment
  config.import: classpath:messaging.yaml

shop:
  checkout: direct
  # url, secret-key and webhook-secret have no default.
  gateway: {provider: stripe, currency: krw, site-url: "https://shop.example", connect-timeout: 5s, read-timeout: 60s}
  worker: {poll-interval: 1s, lease: 90s, concurrency: 16}
