spring:
  application.name: order
  config.import: classpath:messaging.yaml

shop:
  order: {deadline: 15m, deadline-check-interval: 10s, cancellation-fee-percent: 60}
  loyalty.consumer: loyalty-v1
