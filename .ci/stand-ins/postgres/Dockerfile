FROM chargeonce-stand-in-base
RUN ln -s /usr/lib/postgresql/*/bin /opt/postgres && install -d -o postgres -g postgres -m 700 /var/lib/postgresql/data /run/postgresql
ENV PATH=/opt/postgres:/usr/local/bin:/usr/bin:/bin PGDATA=/var/lib/postgresql/data
COPY entrypoint /usr/local/bin/
VOLUME /var/lib/postgresql/data
EXPOSE 5432
STOPSIGNAL SIGINT
USER postgres
ENTRYPOINT ["entrypoint"]
CMD ["postgres"]
