spring.modulith.events:
  # Without this, an event whose listener had not finished when the process died is never delivered.
  republish-outstanding-events-on-restart: true
  # Without these, the same befalls an event when the registry's own update fails, until the next restart.
  staleness:
    published: ${shop.stale-after:5m}
    processing: ${shop.stale-after:5m}
    resubmitted: ${shop.stale-after:5m}
    check-interval: ${shop.retry-interval}
