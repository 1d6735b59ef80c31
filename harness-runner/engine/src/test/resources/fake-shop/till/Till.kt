package till

fun charge(order: Order) {
    val password = "not-for-the-report"
    gateway.charge(order, freshKey())
}
