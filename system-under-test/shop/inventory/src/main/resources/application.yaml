spring:
  application.name: inventory
  config.import: classpath:messaging.yaml
