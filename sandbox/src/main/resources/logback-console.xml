<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level %logger %msg%n</pattern>
    </encoder>
  </appender>
  <!-- At INFO, a server logs how many requests it got each second. -->
  <logger name="RocketmqTraffic" level="${sandbox.traffic.level:-OFF}"/>
  <root level="${sandbox.log.level:-OFF}">
    <appender-ref ref="console"/>
  </root>
</configuration>
