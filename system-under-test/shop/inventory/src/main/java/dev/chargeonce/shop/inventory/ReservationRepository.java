package dev.chargeonce.shop.inventory;

/** The reservations. */
interface ReservationRepository extends StepRepository<Reservation> {}
