# A reference service. After `mvn package`, from the repository's root:
#   docker build -f docker/service.Dockerfile --build-arg SERVICE=order -t shop-order system-under-test/shop/order/target
ARG JRE=eclipse-temurin:17-jre

FROM ${JRE} AS layers
ARG SERVICE
COPY ${SERVICE}.jar /service.jar
RUN java -Djarmode=tools -jar /service.jar extract --layers --destination /layers

FROM ${JRE}
WORKDIR /app
# The least often changed comes first, so a change of code rebuilds only the last layer.
COPY --from=layers /layers/dependencies/ ./
COPY --from=layers /layers/snapshot-dependencies/ ./
COPY --from=layers /layers/application/ ./
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["java", "-jar", "service.jar"]
