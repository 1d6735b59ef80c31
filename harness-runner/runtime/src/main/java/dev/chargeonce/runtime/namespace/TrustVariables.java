package dev.chargeonce.runtime.namespace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chargeonce.runtime.process.Command;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The variables with which a program of any common language trusts the run's authority. */
final class TrustVariables {
    /** Node; OpenSSL, Go and .NET; Python's requests; curl. */
    private static final List<String> OF_PEM_FILES =
            List.of("NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE");

    private static final String JAVA_OPTIONS = "JAVA_TOOL_OPTIONS";

    private TrustVariables() {}

    /** Where the command names a file of its own, it gets a copy that has the authority too. */
    static Map<String, String> of(Optional<String> authority, Command command, Path folder) throws IOException {
        Map<String, String> variables = new HashMap<>();
        if (authority.isEmpty()) {
            return variables;
        }
        for (String name : OF_PEM_FILES) {
            Path own = command.folder().resolve(command.environment().getOrDefault(name, ""));
            String before = Files.isRegularFile(own) ? Files.readString(own, ISO_8859_1) + "\n" : "";
            Path file = Files.createTempFile(folder, "trusted", ".pem");
            variables.put(
                    name,
                    Files.writeString(file, before + authority.get(), ISO_8859_1)
                            .toString());
        }
        // For a JVM that a script starts. The user's options come later, so a trust store of their own wins.
        String store = "\"-Djavax.net.ssl.trustStore=" + javaStore(authority.get(), folder) + "\" ";
        variables.put(JAVA_OPTIONS, store + command.environment().getOrDefault(JAVA_OPTIONS, ""));
        return variables;
    }

    /** A JKS file, as that can be read with no password. */
    private static Path javaStore(String authority, Path folder) throws IOException {
        Path file = Files.createTempFile(folder, "trusted", ".jks");
        try (OutputStream out = Files.newOutputStream(file)) {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setCertificateEntry(
                    "chargeonce",
                    CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(authority.getBytes(ISO_8859_1))));
            store.store(out, "changeit".toCharArray());
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
        return file;
    }
}
