package dev.chargeonce.mysql.dialect;

/** Which server it is, by its own account. An image's name may say otherwise. */
public record Flavour(String version) {
    public boolean isMariaDb() {
        return version.contains("MariaDB");
    }

    /** MySQL 8.2 brought the new words, and 8.4 dropped the old. */
    public String binlogStatusQuery() {
        return isMariaDb() || version.matches("8\\.[01]\\..*") ? "show master status" : "show binary log status";
    }
}
