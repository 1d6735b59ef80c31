package dev.chargeonce.shop.messaging;

import org.springframework.dao.TransientDataAccessResourceException;
import org.springframework.transaction.interceptor.TransactionAspectSupport;

/** When a read by id fails, Hibernate may answer "no such row", and only mark the transaction for rollback. */
public final class Reads {
    private Reads() {}

    /** To be called within a transaction, before a missing row is made the reason for a final refusal. */
    public static void requireNoneFailed() {
        if (TransactionAspectSupport.currentTransactionStatus().isRollbackOnly()) {
            throw new TransientDataAccessResourceException("A read failed, so its row may well exist");
        }
    }
}
