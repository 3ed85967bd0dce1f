<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level %logger %msg%n</pattern>
    </encoder>
  </appender>
  <root level="${sandbox.log.level:-OFF}">
    <appender-ref ref="console"/>
  </root>
</configuration>
