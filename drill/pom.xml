<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joist</groupId>
    <artifactId>joist-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>joist-drill</artifactId>
  <description>Tests against a real Apache Drill. They run only with -Pdrill.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <!-- Drill has its own Parquet and Jackson, so the tests call Joist as a command. -->
  <dependencies>
    <dependency>
      <groupId>dev.joist</groupId>
      <artifactId>joist-inference</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>drill</id>
      <properties>
        <parquet.version>1.15.1</parquet.version>
      </properties>
      <dependencyManagement>
        <dependencies>
          <dependency>
            <groupId>org.junit</groupId>
            <artifactId>junit-bom</artifactId>
            <version>${junit.version}</version>
            <type>pom</type>
            <scope>import</scope>
          </dependency>
          <dependency>
            <groupId>org.apache.drill</groupId>
            <artifactId>drill-root</artifactId>
            <version>1.22.0</version>
            <type>pom</type>
            <scope>import</scope>
          </dependency>
        </dependencies>
      </dependencyManagement>
      <dependencies>
        <dependency>
          <groupId>org.apache.drill.exec</groupId>
          <artifactId>drill-jdbc</artifactId>
          <version>1.22.0</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>org.slf4j</groupId>
              <artifactId>slf4j-log4j12</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <argLine>
                --add-opens=java.base/java.lang=ALL-UNNAMED
                --add-opens=java.base/java.nio=ALL-UNNAMED
                --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
                -Duser.timezone=UTC
              </argLine>
              <useManifestOnlyJar>false</useManifestOnlyJar>
              <!-- Drill would otherwise listen on every interface. -->
              <systemPropertyVariables>
                <drill.exec.rpc.bind_addr>127.0.0.1</drill.exec.rpc.bind_addr>
                <drill.exec.http.enabled>false</drill.exec.http.enabled>
                <drill.exec.sys.store.provider.local.write>false</drill.exec.sys.store.provider.local.write>
                <drill.tmp-dir>${project.build.directory}/drill</drill.tmp-dir>
              </systemPropertyVariables>
              <environmentVariables>
                <DRILL_HOST_NAME>localhost</DRILL_HOST_NAME>
              </environmentVariables>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
