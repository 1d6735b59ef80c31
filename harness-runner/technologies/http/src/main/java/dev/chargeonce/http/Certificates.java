package dev.chargeonce.http;

import dev.chargeonce.api.RunFailure;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The certificates of one run's hosts. Their authority signs them as it is made, and its key is then dropped, so it can
 * never vouch for another host. No key is written anywhere.
 */
public final class Certificates {
    /** A service's clock may be skipped or skewed far from the machine's, in either direction. */
    private static final Duration VALID_EACH_WAY = Duration.ofDays(20 * 365);

    private static final X500Name AUTHORITY = new X500Name("CN=chargeonce test authority");
    private static final SecureRandom SERIALS = new SecureRandom();

    private final String authority;
    private final Map<String, SslContext> byHost = new HashMap<>();
    private final SslContext ofAllHosts;

    /** The hosts are names in lower case, or IP addresses. There must be at least one. */
    public Certificates(Set<String> hosts) {
        try {
            KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
            keys.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair signer = keys.generateKeyPair();
            X509Certificate root = sign(
                    draft(AUTHORITY, signer, signer)
                            .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                            .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)),
                    signer.getPrivate());
            authority = "-----BEGIN CERTIFICATE-----\n"
                    + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(root.getEncoded())
                    + "\n-----END CERTIFICATE-----\n";
            KeyPair server = keys.generateKeyPair();
            for (String host : hosts) {
                byHost.put(host, issue(Set.of(host), server, signer));
            }
            ofAllHosts = issue(hosts, server, signer);
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new RunFailure("Could not make the run's certificates: " + e, e);
        }
    }

    /** The authority's certificate, in PEM. */
    public String authority() {
        return authority;
    }

    /** A client that dials an IP address names no host. */
    SslContext contextFor(@Nullable String host) {
        return byHost.getOrDefault(host, ofAllHosts);
    }

    private static SslContext issue(Set<String> hosts, KeyPair server, KeyPair signer)
            throws GeneralSecurityException, IOException, OperatorCreationException {
        GeneralName[] names = hosts.stream()
                .map(host -> new GeneralName(
                        NetUtil.isValidIpV4Address(host) ? GeneralName.iPAddress : GeneralName.dNSName, host))
                .toArray(GeneralName[]::new);
        X509Certificate certificate = sign(
                draft(new X500Name("O=chargeonce"), server, signer)
                        .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                        .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                        .addExtension(
                                Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth)),
                signer.getPrivate());
        // No protocol is agreed by ALPN, so a client that offers HTTP/2 falls back to HTTP/1.1.
        return SslContextBuilder.forServer(server.getPrivate(), certificate)
                .sslProvider(SslProvider.JDK)
                .build();
    }

    private static X509v3CertificateBuilder draft(X500Name subject, KeyPair own, KeyPair signer)
            throws GeneralSecurityException, IOException {
        Instant now = Instant.now();
        JcaX509ExtensionUtils ids = new JcaX509ExtensionUtils();
        return new JcaX509v3CertificateBuilder(
                        AUTHORITY,
                        new BigInteger(120, SERIALS).add(BigInteger.ONE),
                        Date.from(now.minus(VALID_EACH_WAY)),
                        Date.from(now.plus(VALID_EACH_WAY)),
                        subject,
                        own.getPublic())
                .addExtension(Extension.subjectKeyIdentifier, false, ids.createSubjectKeyIdentifier(own.getPublic()))
                .addExtension(
                        Extension.authorityKeyIdentifier, false, ids.createAuthorityKeyIdentifier(signer.getPublic()));
    }

    private static X509Certificate sign(X509v3CertificateBuilder draft, PrivateKey key)
            throws GeneralSecurityException, OperatorCreationException {
        return new JcaX509CertificateConverter()
                .getCertificate(draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key)));
    }
}
