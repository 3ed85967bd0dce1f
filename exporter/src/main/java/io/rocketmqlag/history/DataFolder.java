package io.rocketmqlag.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.fastjson2.JSON;
import com.google.common.io.CharStreams;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** The files of one exporter. Each is replaced whole or not at all, and only the user can read it. */
public final class DataFolder implements Closeable {
    static final int FORMAT = 1;

    private static final String MEMORY = "memory.jsonl.gz";
    private static final String STAMP = "format.json";
    private static final String OPEN = "open-incidents.jsonl.gz";
    private static final String INCIDENTS = "incidents";
    private static final String INCIDENT = ".json.gz";

    /** Says whose the folder is. Every later format keeps this file and its first field. */
    public record Stamp(int format, @Nullable List<String> nameServers) {
        /** A deployment is still the same one after a name server was added or replaced. */
        void requireOwn(List<String> own) throws IOException {
            if (format > FORMAT) {
                throw new Unusable("it is of format " + format + ", from a newer release");
            } else if (format < 1 || nameServers == null) {
                throw new IOException("it names no format");
            } else if (Collections.disjoint(nameServers, own)) {
                throw new Unusable("it belongs to the name servers " + String.join(", ", nameServers));
            }
        }
    }

    /** Its message says why, for the operator. */
    private static final class Unusable extends IOException {
        private static final long serialVersionUID = 1;

        Unusable(String why) {
            super(why);
        }
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, 1 << 12);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    private interface FileReading<T> {
        T from(BufferedReader in) throws IOException;
    }

    private interface FileWriting {
        void to(Writer out) throws IOException;
    }

    private final Path path;
    private final List<String> nameServers;
    private @Nullable FileChannel lock;

    public DataFolder(Path path, List<String> nameServers) {
        this.path = path;
        this.nameServers = nameServers;
    }

    /** Takes the folder for this process, and returns its memory. No file is replaced unless that could be read. */
    Memory open() throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path, privately("rwx------"));
        }
        lock = FileChannel.open(
                path.resolve("lock"),
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                privately("rw-------"));
        if (!tryLock(lock)) {
            throw new Unusable("another exporter is using it");
        }
        Memory memory = memory();
        Files.createDirectories(path.resolve(INCIDENTS), privately("rwx------"));
        if (!Files.exists(path.resolve(STAMP))) {
            stamp();
        }
        return memory;
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    /** Can be read while an exporter holds the folder. */
    public Memory memory() throws IOException {
        if (!Files.notExists(path.resolve(STAMP))) {
            read(path.resolve(STAMP), in -> {
                parse(CharStreams.toString(in), Stamp.class).requireOwn(nameServers);
                return true;
            });
        }
        return Files.notExists(path.resolve(MEMORY))
                ? Memory.EMPTY
                : read(path.resolve(MEMORY), in -> Memory.read(in, nameServers));
    }

    /** Claims the folder for the present name servers. */
    void stamp() throws IOException {
        replace(path.resolve(STAMP), out -> out.write(JSON.toJSONString(new Stamp(FORMAT, nameServers)) + "\n"));
    }

    void save(Memory memory) throws IOException {
        replace(path.resolve(MEMORY), memory::write);
    }

    Set<String> incidentIds() throws IOException {
        try (Stream<Path> files = Files.list(path.resolve(INCIDENTS))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(INCIDENT))
                    .map(name -> name.substring(0, name.length() - INCIDENT.length()))
                    .collect(Collectors.toSet());
        }
    }

    String incident(String id) throws IOException {
        return read(incidentFile(id), CharStreams::toString);
    }

    void saveIncident(String id, String json) throws IOException {
        replace(incidentFile(id), out -> out.write(json));
    }

    /** These can be later than their own files, and in a storm may have none yet. */
    List<Incident> openIncidents() throws IOException {
        return Files.notExists(path.resolve(OPEN))
                ? List.of()
                : read(path.resolve(OPEN), in -> {
                    List<Incident> open = new ArrayList<>();
                    for (String line = in.readLine(); line != null; line = in.readLine()) {
                        open.add(parse(line, Incident.class));
                    }
                    return open;
                });
    }

    void saveOpenIncidents(List<Incident> open) throws IOException {
        if (open.isEmpty()) {
            Files.deleteIfExists(path.resolve(OPEN));
            return;
        }
        replace(path.resolve(OPEN), out -> {
            for (Incident incident : open) {
                out.append(JSON.toJSONString(incident)).append('\n');
            }
        });
    }

    void deleteIncident(String id) throws IOException {
        Files.deleteIfExists(incidentFile(id));
    }

    private Path incidentFile(String id) {
        return path.resolve(INCIDENTS).resolve(id + INCIDENT);
    }

    static <T> T parse(@Nullable String json, Class<T> type) throws IOException {
        try {
            return Objects.requireNonNull(JSON.parseObject(json, type));
        } catch (RuntimeException e) {
            throw new IOException("it is not a record of this format", e);
        }
    }

    /** The checksum of gzip shows a file that was cut or changed. */
    private <T> T read(Path file, FileReading<T> reading) throws IOException {
        try (InputStream raw = Files.newInputStream(file);
                BufferedReader in = new BufferedReader(
                        new InputStreamReader(zipped(file) ? new GZIPInputStream(raw, 1 << 13) : raw, UTF_8))) {
            return reading.from(in);
        } catch (Unusable | FileSystemException e) {
            throw e;
        } catch (IOException e) {
            throw new Unusable(path.relativize(file) + " is damaged");
        }
    }

    private void replace(Path file, FileWriting writing) throws IOException {
        Path draft = path.resolve("draft");
        try {
            try (FileChannel channel = FileChannel.open(
                    draft,
                    Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING),
                    privately("rw-------"))) {
                OutputStream raw = CloseShieldOutputStream.wrap(Channels.newOutputStream(channel));
                try (Writer out = new OutputStreamWriter(zipped(file) ? new QuickGzip(raw) : raw, UTF_8)) {
                    writing.to(out);
                }
                channel.force(false);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static boolean zipped(Path file) {
        return file.toString().endsWith(".gz");
    }

    private FileAttribute<?>[] privately(String permissions) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    /** Why a file of the folder could not be read or written, for the operator. */
    public static String explain(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission is denied";
        } else if (e instanceof FileAlreadyExistsException) {
            return "a file is in its place";
        }
        return e instanceof FileSystemException refusal
                ? Objects.toString(refusal.getReason(), e.toString())
                : String.valueOf(e.getMessage());
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }
}
