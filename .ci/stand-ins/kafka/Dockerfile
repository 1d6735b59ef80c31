FROM chargeonce-stand-in-base
RUN useradd --uid 1000 appuser && install -d -o appuser /opt/kafka/config /var/lib/kafka/data
COPY libs /opt/kafka/libs
COPY run /etc/kafka/docker/
VOLUME /var/lib/kafka/data
EXPOSE 9092
USER appuser
CMD ["/etc/kafka/docker/run"]
