name: verify

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17", cache: maven}
      - name: Every scenario, in containers, with a real Toxiproxy
        run: mvn --batch-mode --no-transfer-progress verify -Plint,containers -Dchargeonce.toxiproxy=container
      - name: The slow scenarios, likewise
        run: mvn --batch-mode --no-transfer-progress verify -Pcontainers-matrix -DskipUnitTests -Dchargeonce.toxiproxy=container
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: runs
          path: |
            system-under-test/acceptance/target/chargeonce/2*
            system-under-test/acceptance/target/launches
